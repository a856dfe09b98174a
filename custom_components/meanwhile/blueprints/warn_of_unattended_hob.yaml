blueprint:
  name: "Meanwhile: warn when cooking is left with the hob on"
  description: >-
    Warns when cooking has been paused, or over, for some minutes and the hob is still on.
    It is a reminder and no safety device: it can miss.
  domain: automation
  input:
    hob:
      name: Hob
      description: Its power meter, or anything that is on while it heats.
      selector:
        entity:
          filter:
            - {domain: sensor, device_class: power}
            - {domain: [binary_sensor, switch, input_boolean]}
    watts:
      name: On above
      description: For a power meter, whether it reports in W or in kW.
      default: 50
      selector:
        number: {min: 1, max: 5000, unit_of_measurement: W, mode: box}
    patience:
      name: Warn after
      default: {minutes: 5}
      selector:
        duration:
    warning:
      name: Warning
      default:
        - action: persistent_notification.create
          data: {title: The hob is on, message: Nobody seems to be cooking.}
      selector:
        action:
    cooking:
      name: Cooking
      description: The activity's sensor.
      default: sensor.meanwhile_cooking
      selector:
        entity:
          filter: {integration: meanwhile, domain: sensor, device_class: enum}

mode: restart
variables:
  hob: !input hob
  watts: !input watts
  cooking: !input cooking
triggers:
  - trigger: state
    entity_id: !input cooking
    from: active
    to: [paused, idle]
actions:
  - wait_template: "{{ is_state(cooking, 'active') }}"
    timeout: !input patience
  - condition: template
    value_template: "{{ not wait.completed }}"
  - alias: An induction hob draws nothing between its bursts, so watch it for a while
    wait_template: >-
      {% set scale = 1000 if is_state_attr(hob, 'unit_of_measurement', 'kW') else 1 %}
      {{ is_state(cooking, 'active') or is_state(hob, 'on') or states(hob) | float(0) * scale > watts }}
    timeout: {minutes: 3}
    continue_on_timeout: false
  - condition: template
    value_template: "{{ not is_state(cooking, 'active') }}"
  - sequence: !input warning
