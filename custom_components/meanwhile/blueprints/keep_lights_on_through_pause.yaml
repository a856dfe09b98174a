blueprint:
  name: "Meanwhile: keep the lights on through a pause"
  description: Turns lights on when an activity starts, and off only when it has ended, however often it is paused.
  domain: automation
  input:
    activity:
      name: Activity
      selector:
        entity:
          filter: {integration: meanwhile, domain: binary_sensor}
    lights:
      name: Lights
      selector:
        target:
          entity: {domain: light}
    afterwards:
      name: Leave them on for
      description: After the activity has ended.
      default: {minutes: 2}
      selector:
        duration:

mode: queued
triggers:
  - trigger: state
    id: started
    entity_id: !input activity
    from: "off"
    to: "on"
  - trigger: state
    entity_id: !input activity
    from: "on"
    to: "off"
    for: !input afterwards
actions:
  - action: "light.turn_{{ 'on' if trigger.id == 'started' else 'off' }}"
    target: !input lights
