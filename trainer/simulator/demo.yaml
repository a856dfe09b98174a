# The demo's flat: two residents, sensors without faults, and a doorbell that often rings at dinner time.
variety: 0
guests: 0
sofa_beds: 0
holidays: 0
pets: 0
robots: 0
owners: 0
faults: {}

rooms:
  hallway: {}
  living_room: {onto: {hallway: 1}}
  dining_room: {onto: {living_room: 1}}
  kitchen: {onto: {hallway: 1}}
  bedroom: {onto: {hallway: 1}}
  bathroom: {onto: {hallway: 1}}

lives:
  commuter: {weight: 1, wakes: [6.5, 7.5], works_out: 0.7, outings: [0.2, 0.3], naps: 0.01}

pastimes: {watching_tv: 3, sitting: 1, pottering: 1, drinking: 0.1}

deeds:
  cooking:
    activity: cooking
    places: {kitchen: 1}
    minutes: [20, 20]
    spread: 0.2
    stirs: 12
    breaks: [3, 3]
    broken_by: {answering_door: 1}
    alongside: {tv_on: 0.25}
    uses:
      hob: {at: [0.005, 0.02], until: [0.97, 0.99], attended: true}
      fridge: {times: [2, 5], first: 0.8}
  answering_door:
    places: {entrance: 1}
    minutes: [3, 3]
    spread: 0.25
    stirs: 15
    uses:
      doorbell: {at: [0, 0], seconds: [1, 2], early: 15}
      front_door: {at: [0.02, 0.03], until: [0.95, 0.98]}
  eating: {activity: eating, places: {dining_room/chair: 1}, minutes: [22, 22], spread: 0.25}
  sitting: {places: {living_room/sofa: 1}, minutes: [20, 20], stirs: 130}

kits:
  demo: {weight: 1, residents: {2: 1}, hold: [25, 25], fitted: {}}

sensors:
  - {name: "{room} motion", role: motion, device_class: motion, ways: {pir: 1},
     rooms: [hallway, living_room, kitchen, bedroom, bathroom]}
  - {name: Toilet flush, role: toilet, thing: flush, rooms: [bathroom], ways: {steady: 1}}
  - {name: Bathroom humidity, role: humidity, device_class: humidity, thing: steam, rooms: [bathroom],
     ways: {humidity: 1}}
  - {name: Shower door, role: shower_door, device_class: door, thing: shower, rooms: [bathroom], ways: {ends: 1}}
  - {name: Bed, role: bed, device_class: occupancy, thing: bed, rooms: [bedroom], ways: {steady: 1}}
  - {name: Dining chair, role: chair, device_class: occupancy, thing: chair, rooms: [dining_room], ways: {steady: 1}}
  - {name: Front door, role: front_door, device_class: door, thing: front_door, rooms: [entrance], ways: {contact: 1}}
  - {name: Doorbell, role: doorbell, thing: doorbell, rooms: [entrance], ways: {event: 1}}
  - {name: Fridge door, role: fridge, device_class: door, thing: fridge, rooms: [kitchen], ways: {contact: 1}}
  - {name: Kitchen, role: light, rooms: [kitchen], ways: {light: 1}}
  - {name: Hob power, role: hob, device_class: power, thing: hob, rooms: [kitchen], ways: {cycling_plug: 1},
     watts: [1800, 1800]}
  - {name: Sofa, role: sofa, device_class: occupancy, thing: sofa, rooms: [living_room], ways: {steady: 1}}
  - {name: TV, role: tv, device_class: tv, thing: tv, rooms: [living_room], ways: {player: 1}}
  - {name: Phone, role: person, rooms: [nowhere], each: true, ways: {tracker: 1}}
