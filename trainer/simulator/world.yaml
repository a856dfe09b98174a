# What simulated homes are like. `world.py` says what each key means.
# A pair is a range, from which each home draws its own value. A mapping of numbers holds weights for a random choice.

guests: 0.08
sofa_beds: 0.03
holidays: 0.05
pets: 0.2
robots: 0.18
owners: 0.75

rooms:
  hallway: {chance: 0.8}
  living_room: {onto: {hallway: 1}}
  dining_room: {chance: 0.35, onto: {hallway: 1, living_room: 2}}
  kitchen: {onto: {hallway: 2, living_room: 2, dining_room: 2}}
  bedroom: {onto: {hallway: 5, living_room: 1}}
  bathroom: {onto: {hallway: 5, bedroom: 2, living_room: 0.5}, second: 0.18, also_called: {toilet: 0.12}}
  toilet: {chance: 0.3, onto: {hallway: 4, bathroom: 1}, also_called: {bathroom: 0.3}}
  office: {chance: 0.35, onto: {hallway: 3, living_room: 1}, also_called: {bedroom: 0.2}}
  utility: {chance: 0.3, onto: {hallway: 1, kitchen: 1}}
  other: {chance: 0.25, onto: {hallway: 2, living_room: 1, kitchen: 1}}
  outside: {chance: 0.3, onto: {kitchen: 1, living_room: 2}}

lives:
  commuter: {weight: 36, wakes: [5.5, 9], works_out: 0.95, outings: [0.5, 1.6], naps: 0.06}
  home_worker: {weight: 19, wakes: [6, 9.5], works_out: 0.2, works_in: 0.9, outings: [0.3, 1.6], naps: 0.08}
  student: {weight: 11, wakes: [7.5, 12], works_out: 0.5, works_in: 0.6, outings: [0.4, 2], naps: 0.2}
  at_home: {weight: 14, wakes: [5, 11], outings: [0.7, 2.5], naps: 0.3, dozes: 0.08}
  elderly: {weight: 14, wakes: [4.5, 9], outings: [0.2, 1.2], naps: 0.5, dozes: 0.5, pace: [1, 2.2],
            sleeps: [7, 10], phone: 0.6}
  night_shift: {weight: 4, wakes: [13, 18], works_out: 0.85, outings: [0.2, 1], naps: 0.2}
  early_shift: {weight: 2, wakes: [3.8, 5.5], works_out: 0.85, outings: [0.2, 1], naps: 0.4}
  child: {weight: 6, child: true, minded: true, wakes: [6, 7.5], sleeps: [10, 11.8], works_out: 0.9, works_until: [7, 10],
          outings: [0.05, 0.4], naps: 0.1, phone: 0.05,
          never: [cooking, making_a_bite, making_a_cold_bite, making_tea, washing_dishes, unloading_dishwasher, working,
                  phone_call, laundry, cleaning, unpacking, stepping_out, answering_door, lying_still]}
  teenager: {weight: 4, child: true, wakes: [6.3, 9], sleeps: [7, 9.5], works_out: 0.9, works_until: [7, 10],
             outings: [0.3, 1], naps: 0.1, phone: 0.8, never: [laundry, cleaning, unpacking, lying_still]}

# Sequences of actions, with each action's probability.
rituals:
  rising: {lounging: 0.15, toileting: 0.85}
  washing: {showering: 0.72, grooming: 0.7, getting_ready: 0.08, dressing: 0.8}
  breakfast: {making_tea: 0.35, making_a_cold_bite: 0.35, making_a_bite: 0.42, eating: 0.7, unloading_dishwasher: 0.1,
              washing_dishes: 0.15}
  lunch: {making_a_cold_bite: 0.25, making_a_bite: 0.35, cooking: 0.22, eating: 0.85, washing_dishes: 0.3}
  dinner: {cooking: 0.85, eating: 0.95, washing_dishes: 0.6}
  dining: {eating: 0.9}
  bathing: {showering: 1, grooming: 0.5, dressing: 0.7}
  leaving: {dressing: 0.3, grooming: 0.15, toileting: 0.4, at_the_door: 0.6}
  returning: {at_the_door: 0.6, unpacking: 0.12, toileting: 0.45, dressing: 0.2}
  retiring: {drinking: 0.15, grooming: 0.7, toileting: 0.75, dressing: 0.5, lounging: 0.25}

pastimes: {watching_tv: 5, sitting: 1.2, pottering: 1.3, lounging: 0.15, working: 0.7, snacking: 0.4, drinking: 0.35,
           tidying_kitchen: 0.2, grooming: 0.12, phone_call: 0.4, cleaning: 0.15, laundry: 0.15, gardening: 0.25,
           stepping_out: 0.08, washing_dishes: 0.1, making_tea: 0.6, unloading_dishwasher: 0.06, resting: 0.25,
           getting_ready: 0.03, taking_out_the_bins: 0.15, lying_still: 0.02}

# The actions that people do.
deeds:
  sleeping:
    activity: sleeping
    places: {bedroom/bed: 1}
    minutes: [390, 570]
    stirs: 1500
    private: true
    dark: true
    breaks: [0.02, 0.3]
    broken_by: {toileting: 8, drinking: 1, fetching: 0.5}
  napping:
    activity: sleeping
    places: {bedroom/bed: 1}
    minutes: [35, 130]
    stirs: 1200
    dark: true
  dozing:
    activity: sleeping
    places: {living_room/sofa: 1}
    minutes: [25, 90]
    stirs: 1100
  lounging:
    places: {bedroom/bed: 1}
    minutes: [5, 25]
    stirs: 100
  resting:
    resembles: away
    places: {living_room/sofa: 4, living_room/chair: 2, office/chair: 0.5, other/chair: 0.5}
    minutes: [25, 110]
    stirs: 700
  lying_still:
    resembles: away
    places: {hallway: 2, living_room: 1, kitchen: 1, bathroom: 1}
    minutes: [120, 500]
    stirs: 10000
  away:
    places: {out: 1}
    minutes: [50, 260]
  stepping_out:
    places: {out: 1}
    minutes: [1, 6]
  taking_out_the_bins:
    places: {kitchen: 1}
    minutes: [0.5, 4]
    stirs: 100
    uses:
      back_door: {times: [1, 2], seconds: [3, 200]}
  gardening:
    places: {outside: 1}
    minutes: [4, 40]
    stirs: 40
  at_the_door:
    places: {entrance: 1}
    minutes: [0.15, 1.5]
    stirs: 8
  answering_door:
    places: {entrance: 1}
    minutes: [0.4, 4]
    stirs: 15
    uses:
      doorbell: {at: [0, 0], seconds: [1, 2], early: 15}
      front_door: {at: [0.02, 0.1], until: [0.8, 0.98]}
  toileting:
    activity: toileting
    places: {toilet: 5, bathroom: 1}
    minutes: [0.7, 4.5]
    spread: 0.65
    stirs: 22
    private: true
    uses:
      toilet_seat: {chance: 0.9, at: [0.03, 0.15], until: [0.7, 0.92]}
      flush: {chance: 0.92, at: [0.5, 0.95], seconds: [1, 30]}
      tap: {chance: 0.6, at: [0.85, 0.97], seconds: [4, 20]}
  showering:
    activity: showering
    places: {bathroom: 1}
    minutes: [5, 18]
    spread: 0.3
    stirs: 20
    private: true
    uses:
      shower: {at: [0.01, 0.18], until: [0.75, 1]}
      steam: {at: [0.01, 0.16], until: [0.8, 1]}
      fan: {chance: 0.7, at: [0, 0.3], seconds: [600, 2400]}
      cupboard: {chance: 0.3}
      tap: {chance: 0.15, at: [0.85, 1], seconds: [5, 30]}
      flush: {chance: 0.1, at: [0, 0.05], seconds: [1, 30]}
  getting_ready:
    activity: grooming
    resembles: showering
    places: {bathroom: 1}
    minutes: [5, 16]
    stirs: 16
    private: true
    uses:
      tap: {chance: 0.9, times: [1, 5], seconds: [6, 70]}
      cupboard: {chance: 0.6, times: [1, 3]}
  grooming:
    activity: grooming
    resembles: toileting
    places: {bathroom: 1}
    minutes: [0.8, 5]
    spread: 0.5
    stirs: 16
    uses:
      tap: {chance: 0.95, times: [1, 4], seconds: [6, 70]}
      cupboard: {chance: 0.5, times: [1, 2]}
      toothbrush: {chance: 0.7, at: [0.05, 0.3], until: [0.6, 0.95]}
  dressing:
    activity: dressing
    places: {bedroom: 1}
    minutes: [1.5, 6]
    stirs: 14
    uses:
      wardrobe: {chance: 0.9, at: [0, 0.8], times: [1, 4], seconds: [3, 40]}
      bed: {chance: 0.2, seconds: [10, 60]}
  cooking:
    activity: cooking
    places: {kitchen: 1}
    minutes: [10, 50]
    stirs: 13
    breaks: [0.2, 3]
    broken_by: {fetching: 3, simmering: 3, answering_door: 1.2, phone_call: 0.7, waiting: 1.2}
    alongside: {tv_on: 0.08, music: 0.12}
    uses:
      hob: {chance: 0.85, at: [0.01, 0.3], until: [0.8, 0.99]}
      fumes: {chance: 0.7, at: [0.1, 0.4], until: [0.8, 0.99]}
      fan: {chance: 0.5, at: [0.05, 0.4], until: [0.85, 1.15]}
      oven: {chance: 0.3, at: [0, 0.4], until: [0.85, 1]}
      cooker: {chance: 0.35, at: [0.05, 0.8], times: [1, 2], seconds: [60, 900]}
      fridge: {chance: 0.95, at: [0, 0.9], times: [2, 8], first: 0.7}
      cupboard: {times: [3, 14], first: 0.7}
      tap: {chance: 0.9, times: [1, 6], seconds: [4, 40]}
      kettle: {chance: 0.2, seconds: [60, 200]}
      dishwasher_door: {chance: 0.15}
  making_a_bite:
    activity: cooking
    places: {kitchen: 1}
    minutes: [4, 18]
    stirs: 11
    breaks: [0.1, 3]
    broken_by: {fetching: 3, simmering: 1, phone_call: 0.3}
    uses:
      hob: {chance: 0.35, at: [0.02, 0.3], until: [0.7, 0.98]}
      fan: {chance: 0.12, at: [0.05, 0.4], until: [0.85, 1.15]}
      cooker: {chance: 0.7, at: [0.05, 0.6], times: [1, 2], seconds: [50, 220]}
      fridge: {chance: 0.95, times: [1, 4], first: 0.6}
      cupboard: {times: [3, 9], first: 0.6}
      tap: {chance: 0.5, times: [1, 2], seconds: [4, 20]}
      kettle: {chance: 0.35, at: [0, 0.5], seconds: [50, 200]}
  making_a_cold_bite:
    resembles: cooking
    places: {kitchen: 1}
    minutes: [1.5, 5]
    stirs: 11
    uses:
      fridge: {chance: 0.9, times: [1, 2], first: 0.5}
      cupboard: {times: [1, 4], first: 0.5}
  making_tea:
    resembles: cooking
    places: {kitchen: 1}
    minutes: [3, 7]
    spread: 0.3
    stirs: 18
    uses:
      kettle: {chance: 0.97, at: [0.01, 0.2], seconds: [50, 220]}
      tap: {chance: 0.7, at: [0, 0.1], seconds: [4, 15]}
      cupboard: {chance: 0.8, times: [1, 2]}
      fridge: {chance: 0.5, at: [0.5, 1]}
  simmering:
    activity: cooking
    places: {kitchen/chair: 4, living_room/sofa: 0.6, dining_room/chair: 1}
    minutes: [1, 4]
    stirs: 90
  waiting:
    places: {living_room/sofa: 3, office/chair: 1, bedroom: 0.5}
    minutes: [3, 9]
    stirs: 70
  eating:
    activity: eating
    places: {dining_room/chair: 6, kitchen/chair: 1, living_room/chair: 1.2, living_room/sofa: 1}
    minutes: [9, 30]
    stirs: 50
    breaks: [0.1, 1.5]
    broken_by: {drinking: 3, fetching: 1, phone_call: 0.4, answering_door: 0.2}
    alongside: {tv_on: 0.25}
  washing_dishes:
    activity: washing_dishes
    resembles: cooking
    places: {kitchen: 1}
    minutes: [3, 13]
    stirs: 14
    uses:
      tap: {chance: 0.95, at: [0, 0.25], until: [0.6, 0.98]}
      dishwasher_door: {chance: 0.7, at: [0, 0.3], until: [0.6, 0.95]}
      dishwasher: {chance: 0.35, at: [0.95, 1], seconds: [3600, 9000]}
      cupboard: {chance: 0.4, at: [0.3, 1], times: [1, 4]}
      fridge: {chance: 0.3, at: [0, 0.3]}
  unloading_dishwasher:
    activity: washing_dishes
    resembles: cooking
    places: {kitchen: 1}
    minutes: [3, 8]
    stirs: 10
    uses:
      dishwasher_door: {at: [0, 0.1], until: [0.8, 0.98]}
      cupboard: {times: [3, 8]}
  snacking:
    resembles: cooking
    places: {kitchen: 1}
    minutes: [0.4, 3]
    stirs: 12
    uses:
      fridge: {chance: 0.7, times: [1, 2]}
      cupboard: {chance: 0.7, times: [1, 3]}
      cooker: {chance: 0.06, seconds: [30, 120]}
  drinking:
    places: {kitchen: 1}
    minutes: [0.3, 2]
    stirs: 12
    uses:
      fridge: {chance: 0.5}
      cupboard: {chance: 0.5}
      tap: {chance: 0.4, seconds: [3, 12]}
      kettle: {chance: 0.35, at: [0, 0.4], seconds: [40, 200]}
  tidying_kitchen:
    resembles: cooking
    places: {kitchen: 1}
    minutes: [0.7, 5]
    stirs: 18
    uses:
      cupboard: {chance: 0.4, times: [1, 3]}
      tap: {chance: 0.3, seconds: [3, 20]}
      dishwasher_door: {chance: 0.2, seconds: [10, 120]}
  unpacking:
    resembles: cooking
    places: {kitchen: 1}
    minutes: [1, 5]
    stirs: 10
    uses:
      fridge: {times: [1, 3], seconds: [8, 50]}
      cupboard: {times: [1, 4]}
  watching_tv:
    activity: watching_tv
    places: {living_room/sofa: 16, living_room/chair: 1, bedroom/bed: 0.7}
    minutes: [25, 130]
    spread: 0.7
    stirs: 130
    breaks: [0.08, 1.2]
    broken_by: &everyday {drinking: 1.5, making_tea: 1, snacking: 1.5, fetching: 3, phone_call: 0.8, answering_door: 0.25}
    uses: &television
      tv: {at: [0, 0.002], until: [0.998, 1.003], forgotten: 0.02}
  tv_on:
    activity: watching_tv
    places: {living_room: 1}
    uses: *television
  music:
    places: {living_room: 2, kitchen: 1}
    uses:
      speaker: {at: [0, 0.1], until: [0.9, 1.5]}
  sitting:
    places: {living_room/sofa: 4, living_room/chair: 1.5, dining_room/chair: 1, kitchen/chair: 0.5, office/chair: 1,
             other/chair: 1}
    minutes: [8, 45]
    stirs: 130
    breaks: [0.08, 1.2]
    broken_by: *everyday
    alongside: {music: 0.25}
  working:
    activity: working
    places: {office/chair: 12, living_room/chair: 1.5, dining_room/chair: 1, bedroom/chair: 1, living_room/sofa: 0.3}
    minutes: [25, 100]
    stirs: 110
    breaks: [0.15, 1.2]
    broken_by: *everyday
    alongside: {music: 0.12, talking: 0.1, meeting: 0.3}
    uses:
      computer: {chance: 0.96, at: [0, 0.01], until: [0.99, 1.04], forgotten: 0.02}
  phone_call:
    activity: phone_call
    places: {living_room: 2, living_room/sofa: 2, office/chair: 1, bedroom: 1, hallway: 0.5, kitchen: 0.3}
    minutes: [2, 14]
    spread: 0.8
    stirs: 50
    uses: &telephone
      call: {chance: 0.97, at: [0, 0], until: [1, 1]}
  talking:
    activity: phone_call
    places: {living_room: 1}
    minutes: [4, 30]
    uses: *telephone
  meeting:
    activity: phone_call
    places: {living_room: 1}
    minutes: [15, 50]
    uses:
      microphone: {at: [0, 0], until: [1, 1]}
      camera: {chance: 0.7, at: [0, 0.01], until: [0.99, 1]}
  laundry:
    activity: laundry
    places: {utility: 12, bathroom: 0.6, kitchen: 0.7}
    minutes: [2, 8]
    stirs: 12
    uses:
      washer_door: {at: [0, 0.3], until: [0.5, 0.9]}
      washer: {chance: 0.7, at: [0.7, 0.95], seconds: [2700, 8000]}
  cleaning:
    activity: cleaning
    places: &anywhere {living_room: 3, bedroom: 2.5, hallway: 1, kitchen: 0.5, bathroom: 0.15, dining_room: 1, office: 1,
                       utility: 1, other: 1.5}
    minutes: [12, 45]
    stirs: 7
    roams: [2, 7]
    uses:
      vacuum: {chance: 0.75, at: [0, 0.1], until: [0.8, 1]}
  pottering:
    places: *anywhere
    minutes: [2, 18]
    stirs: 35
    roams: [0.5, 4]
    uses: &rummaging
      cupboard: {chance: 0.2}
      wardrobe: {chance: 0.12}
      window: {chance: 0.08, seconds: [200, 9000]}
      button: {chance: 0.15, seconds: [1, 2]}
  fetching:
    places: *anywhere
    minutes: [0.2, 1.5]
    stirs: 12
    uses: *rummaging

# In a home that has a sensor in one of these roles, no other sensor counts as evidence of the activity.
witnesses: {watching_tv: [tv], phone_call: [call], working: [computer]}

# Sensor setups. Homes that are equipped for care or research mostly have one resident.
# `fitted` has, for each family of sensors, the range of a factor on their number.
kits:
  doors_only:
    weight: 9
    residents: &mostly_alone {1: 85, 2: 13, 3: 2}
    fitted: {contact: [0.5, 1.2], door: [0.6, 1.3], fixture: [0.2, 0.9]}
  furnished:
    weight: 23
    residents: {1: 68, 2: 29, 3: 3}
    fitted: {contact: [0.3, 1.2], door: [0.2, 1], fixture: [0.4, 1.3], pressure: [0.6, 1.3], motion: [0.03, 0.8],
             appliance: [0.2, 1], media: [0.05, 0.6]}
  wired:
    weight: 6
    residents: *mostly_alone
    neglect: [1, 8]
    fitted: {contact: [0.8, 2], door: [0.3, 1], fixture: [0.5, 1.2], appliance: [0.4, 1.2], light: [0.4, 1],
             media: [0.3, 1]}
  motion_only:
    weight: 12
    residents: *mostly_alone
    fitted: {motion: [1, 4], door: [0.01, 0.2], contact: [0.005, 0.1]}
  sparse:
    weight: 9
    residents: &any_size {1: 28, 2: 34, 3: 20, 4: 13, 5: 5}
    modern: true
    rare_tv: 0.35
    neglect: [0.02, 0.7]
    hold: [20, 180]
    fitted: {motion: [0.5, 1.2], door: [0.01, 0.2], contact: [0.01, 0.3], appliance: [0.03, 0.8], light: [0.05, 2],
             media: [0.5, 1.3], climate: [0.02, 0.4], phone: [0.01, 0.3]}
  modest:
    weight: 24
    residents: *any_size
    modern: true
    rare_tv: 0.35
    neglect: [0.02, 0.7]
    hold: [20, 180]
    fitted: {motion: [0.4, 1.2], door: [0.05, 0.6], contact: [0.02, 0.3], appliance: [0.2, 1.2], light: [0.1, 1.5],
             media: [0.5, 1.3], climate: [0.3, 1.4], phone: [0.5, 1.5], radar: [0.02, 0.4], pressure: [0.02, 0.5]}
  lavish:
    weight: 22
    residents: *any_size
    modern: true
    rare_tv: 0.35
    neglect: [0.02, 0.7]
    hold: [15, 180]
    fitted: {motion: [0.4, 2], door: [0.1, 1], contact: [0.04, 0.8], appliance: [0.5, 1.3], light: [0.4, 3],
             media: [0.8, 1.5], climate: [0.7, 1.3], phone: [0.9, 1.6], radar: [0.15, 1.3], pressure: [0.1, 1],
             fixture: [0.01, 0.5]}
  everything:
    weight: 4
    residents: *any_size
    modern: true
    rare_tv: 0.35
    neglect: [0.02, 0.7]
    hold: [15, 180]
    fitted: {motion: [1, 4], door: [1, 3], contact: [1, 3], appliance: [1, 2], light: [3, 9], media: [1, 2],
             climate: [1, 4], phone: [1, 4], radar: [0.5, 2], pressure: [0.5, 2], fixture: [0.5, 1.5]}

sensors:
  - {name: "{room} motion", role: motion, family: motion, most: 7, ways: {pir: 1}}
  - {name: "{room} presence", role: presence, family: radar, chance: 0.8, most: 2, ways: {radar: 6, pir: 1}}
  - {name: "{room} occupancy", role: presence, family: motion, chance: 0.15, ways: {pir: 1}, jumpy: 2}
  - {name: "{room} door", role: door, family: door, rooms: [bathroom, toilet, bedroom], chance: 0.85, ways: {door: 1}}
  - {name: "{room} door", role: door, family: door, chance: 0.3, ways: {door: 1},
     rooms: [kitchen, living_room, office, utility, other, outside]}
  - {name: Front door, role: front_door, thing: front_door, rooms: [entrance], chance: 0.86, ways: {contact: 1},
     frail: 0.3}
  - {name: Back door, role: front_door, thing: back_door, family: door, rooms: [kitchen], chance: 0.35, ways: {contact: 1}}
  - {name: "{room} door", role: door, thing: front_door, rooms: [entrance], chance: 0.05, ways: {contact: 1}}
  - {name: Lock, role: lock, thing: front_door, family: phone, rooms: [entrance], chance: 0.25, ways: {lock: 1}}
  - {name: Doorbell, role: doorbell, thing: doorbell, family: phone, rooms: [entrance], chance: 0.4, ways: {event: 1}}
  - {name: "{room} window", role: window, thing: window, family: climate, chance: 0.25, ways: {steady: 1}}
  - {name: "{room} button", role: button, thing: button, family: phone, chance: 0.12, ways: {event: 1}}
  - {name: "{room} light", role: light, family: light, most: 10, ways: {light: 1}}
  - {name: Bed, role: bed, thing: bed, family: pressure, rooms: [bedroom], chance: 0.9, extra: 0.35, share: [0.6, 2],
     ways: {steady: 4, chatter: 3, pulses: 2}, modern_ways: {steady: 6, chatter: 1, pulses: 0.5, delayed: 1}}
  - {name: Side of the bed, role: bed, thing: bed, family: phone, rooms: [bedroom], chance: 0.2, each: true,
     ways: {steady: 5, chatter: 1, delayed: 3}}
  - {name: Sofa, role: sofa, thing: sofa, family: pressure, rooms: [living_room], chance: 0.8, extra: 0.35,
     share: [0.5, 2], ways: {steady: 4, chatter: 4, pulses: 1}}
  - {name: Chair, role: chair, thing: chair, family: pressure, chance: 0.35, extra: 0.4, share: [0.5, 1.6],
     rooms: [living_room, dining_room, office, kitchen], ways: {steady: 3, chatter: 4, pulses: 1}}
  - {name: Toilet flush, role: toilet, thing: flush, family: fixture, rooms: [bathroom, toilet], ways: {steady: 1}}
  - {name: Toilet, role: toilet_seat, thing: toilet_seat, family: fixture, rooms: [bathroom, toilet], chance: 0.3,
     ways: {steady: 4, chatter: 3, pulses: 0.5}, jumpy: 6}
  - {name: Shower, role: shower, thing: shower, family: fixture, rooms: [bathroom], chance: 0.5,
     ways: {steady: 4, chatter: 1, pulses: 2, ends: 1, flow: 1}}
  - {name: Shower door, role: shower_door, thing: shower, family: contact, rooms: [bathroom], chance: 0.4,
     ways: {ends: 3, chatter: 1, pulses: 1}}
  - {name: Tap, role: tap, thing: tap, family: fixture, rooms: [bathroom, kitchen], chance: 0.6, extra: 0.2,
     share: [0.5, 2], ways: {steady: 3, pulses: 2, ends: 1}}
  - {name: Water meter, role: water, family: climate, rooms: [nowhere], chance: 0.15, ways: {water_meter: 1}}
  - {name: "{room} humidity", role: humidity, thing: steam, family: climate, rooms: [bathroom], ways: {humidity: 1}}
  - {name: "{room} humidity", role: humidity, thing: fumes, family: climate, rooms: [kitchen], chance: 0.35, ways: {humidity: 1}}
  - {name: Air, role: air, thing: fumes, family: climate, rooms: [kitchen], chance: 0.2, ways: {particles: 1}}
  - {name: Fan, role: fan, thing: fan, family: climate, rooms: [kitchen, bathroom], chance: 0.3, ways: {steady: 1}}
  - {name: Hood, role: fan, thing: fan, family: appliance, rooms: [kitchen], chance: 0.12, ways: {steady: 1},
     modern_ways: {plug: 1}, watts: [30, 200]}
  - {name: Toothbrush, role: grooming, thing: toothbrush, family: phone, rooms: [bathroom], chance: 0.25,
     share: [0.5, 2], ways: {steady: 1}}
  - {name: "{room} cupboard", role: cupboard, thing: cupboard, family: contact, rooms: [kitchen], chance: 2.5, most: 10,
     share: [0.07, 0.5], ways: {contact: 1}}
  - {name: "{room} cupboard", role: cupboard, thing: cupboard, family: contact, chance: 0.35, most: 3, share: [0.3, 1],
     rooms: [bathroom, living_room, dining_room, office, other, bedroom], ways: {contact: 1}}
  - {name: Wardrobe, role: wardrobe, thing: wardrobe, family: contact, rooms: [bedroom], chance: 0.6, extra: 0.3,
     share: [0.4, 1.3], ways: {contact: 3, pulses: 1}}
  - {name: Fridge door, role: fridge, thing: fridge, family: contact, rooms: [kitchen], chance: 1.4,
     ways: {contact: 1}}
  - {name: Freezer, role: fridge, thing: fridge, family: contact, rooms: [kitchen], chance: 0.35,
     share: [0.08, 0.3], ways: {contact: 1}}
  - {name: Hob, role: hob, thing: hob, family: appliance, rooms: [kitchen], chance: 0.5,
     ways: {steady: 2, heat: 2, chatter: 1, ends: 0.5}, modern_ways: {cycling_plug: 4, plug: 2, steady: 1},
     watts: [600, 3000]}
  - {name: Oven, role: oven, thing: oven, family: appliance, rooms: [kitchen], chance: 0.3, ways: {steady: 1},
     modern_ways: {steady: 2, cycling_plug: 2}, watts: [1500, 3000]}
  - {name: Mains, role: mains, family: phone, rooms: [nowhere], chance: 0.3, ways: {mains: 1}}
  - {name: Microwave, role: cooker, thing: cooker, family: appliance, rooms: [kitchen], chance: 0.9, most: 3,
     share: [0.3, 1], ways: {steady: 3, ends: 1}, modern_ways: {plug: 3, cycling_plug: 2}, watts: [700, 2500]}
  - {name: Microwave door, role: cooker_door, thing: cooker, family: contact, rooms: [kitchen], chance: 0.55,
     share: [0.4, 1.3], ways: {ends: 1}}
  - {name: Oven door, role: cooker_door, thing: oven, family: appliance, rooms: [kitchen], chance: 0.15, ways: {ends: 1}}
  - {name: Hob lid, role: cooker_door, thing: hob, family: contact, rooms: [kitchen], chance: 0.1, ways: {ends: 1}}
  - {name: Kettle, role: kettle, thing: kettle, family: appliance, rooms: [kitchen], chance: 0.7, extra: 0.3,
     share: [0.5, 2], ways: {steady: 1}, modern_ways: {plug: 1}, watts: [900, 2800]}
  - {name: Dishwasher, role: dishwasher, thing: dishwasher, family: appliance, rooms: [kitchen], chance: 0.5,
     ways: {steady: 1}, modern_ways: {plug: 2, cycling_plug: 2, steady: 1}, watts: [100, 2000]}
  - {name: Dishwasher door, role: dishwasher_door, thing: dishwasher_door, family: contact, rooms: [kitchen],
     chance: 0.3, ways: {contact: 1}}
  - {name: Washing machine, role: laundry, thing: washer, family: appliance, rooms: [laundry], chance: 0.7,
     ways: {steady: 1}, modern_ways: {plug: 2, cycling_plug: 2, steady: 1}, watts: [150, 2000]}
  - {name: Washing machine door, role: laundry_door, thing: washer_door, family: contact, rooms: [laundry],
     chance: 0.3, ways: {contact: 1}}
  - {name: Vacuum, role: vacuum, thing: vacuum, family: appliance, rooms: [nowhere], chance: 0.15,
     ways: {steady: 2, chatter: 1}}
  - {name: TV, role: tv, thing: tv, family: media, rooms: [living_room], ways: {steady: 3, ends: 0.5}, frail: 0.4,
     modern_ways: {player: 7, plug: 2, steady: 0.5}, extra: 0.35, watts: [40, 250]}
  - {name: TV, role: tv, thing: tv, family: media, rooms: [bedroom], chance: 0.3, ways: {steady: 3, ends: 0.5}, frail: 0.4,
     modern_ways: {player: 3, plug: 1}, watts: [30, 120]}
  - {name: TV remote, role: remote, thing: tv, family: pressure, rooms: [living_room], chance: 0.15, ways: {pulses: 1}}
  - {name: Soundbar, role: speaker, thing: tv, family: media, rooms: [living_room], chance: 0.2, ways: {player: 1}}
  - {name: Speaker, role: speaker, thing: speaker, family: media, rooms: [living_room, kitchen], chance: 0.4,
     ways: {player: 1}}
  - {name: Computer, role: computer, thing: computer, family: appliance, rooms: [desk], chance: 0.4,
     ways: {steady: 1}, modern_ways: {plug: 4, steady: 1, chatter: 0.5}, watts: [30, 300]}
  - {name: Own computer, role: computer, thing: computer, family: phone, rooms: [desk], chance: 0.4, each: true,
     ways: {plug: 2, steady: 2, chatter: 0.5}, watts: [30, 300]}
  - {name: Microphone, role: call, thing: microphone, family: phone, rooms: [desk], chance: 0.25, ways: {call: 1}}
  - {name: Own microphone, role: call, thing: microphone, family: phone, rooms: [desk], chance: 0.2, each: true,
     ways: {call: 1}}
  - {name: Own camera, role: call, thing: camera, family: phone, rooms: [desk], chance: 0.2, each: true, ways: {call: 1}}
  - {name: Telephone, role: call, thing: call, family: contact, rooms: [nowhere], chance: 0.1, ways: {call: 1}}
  - {name: Call, role: call, thing: call, family: phone, rooms: [nowhere], chance: 0.4, each: true, ways: {call: 1}}
  - {name: Charging, role: charging, family: phone, rooms: [nowhere], chance: 0.55, each: true, ways: {charger: 1}}
  - {name: Focus, role: focus, family: phone, rooms: [nowhere], chance: 0.25, each: true, ways: {focus: 1}}
  - {name: Sleep confidence, role: sleep_confidence, family: phone, rooms: [nowhere], chance: 0.2, each: true,
     ways: {sleep_confidence: 1}}
  - {name: Phone, role: person, family: phone, rooms: [nowhere], each: true, ways: {tracker: 1}}
  - {name: Room, role: room, family: radar, rooms: [nowhere], chance: 0.3, each: true, ways: {beacon: 1}}
  - {name: Robot, role: robot, thing: robot, family: phone, rooms: [nowhere], chance: 1, ways: {steady: 1}, frail: 0.2, jumpy: 0}

# Each fault's probability for one sensor in an average home. A setup's `neglect` multiplies them.
faults:
  misses: 0.1
  bounces: 0.1
  flutters: 0.02
  phantoms: 0.07
  storms: 0.04
  sticks: 0.06
  loses_offs: 0.04
  inverts: 0.012
  dies: 0.025
  drops_out: 0.04
  freezes: 0.04
  has_no_area: 0.03
  has_wrong_area: 0.008
