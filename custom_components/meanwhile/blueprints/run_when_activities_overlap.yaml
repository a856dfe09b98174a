blueprint:
  name: "Meanwhile: run something when two activities overlap"
  description: Runs once when both are active at the same time, and optionally something else when they no longer are.
  domain: automation
  input:
    first:
      name: One activity
      selector:
        entity:
          filter: {integration: meanwhile, domain: sensor, device_class: enum}
    second:
      name: The other activity
      selector:
        entity:
          filter: {integration: meanwhile, domain: sensor, device_class: enum}
    together:
      name: When they overlap
      selector:
        action:
    apart:
      name: When that is over
      default: []
      selector:
        action:

mode: single
max_exceeded: silent
variables:
  first: !input first
  second: !input second
triggers:
  - trigger: state
    entity_id:
      - !input first
      - !input second
    from: [idle, paused]
    to: active
conditions:
  - condition: template
    value_template: "{{ is_state(first, 'active') and is_state(second, 'active') }}"
actions:
  - sequence: !input together
  - wait_template: "{{ is_state(first, ['idle', 'paused']) or is_state(second, ['idle', 'paused']) }}"
  - sequence: !input apart
