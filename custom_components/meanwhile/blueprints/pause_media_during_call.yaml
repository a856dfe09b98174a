blueprint:
  name: "Meanwhile: pause the media during a call"
  description: >-
    Pauses whatever is playing when a call starts, and resumes just that when the call is over. Add your phone's state as
    a sure sign of Phone call, and it acts at once.
  domain: automation
  input:
    call:
      name: Call
      description: The activity's sensor.
      default: sensor.meanwhile_phone_call
      selector:
        entity:
          filter: {integration: meanwhile, domain: sensor, device_class: enum}
    players:
      name: Media players
      selector:
        entity:
          multiple: true
          filter: {domain: media_player}

mode: single
max_exceeded: silent
variables:
  call: !input call
  players: !input players
triggers:
  - trigger: state
    entity_id: !input call
    from: [idle, paused]
    to: active
actions:
  - variables:
      playing: "{{ players | select('is_state', 'playing') | list }}"
  - condition: template
    value_template: "{{ playing | count > 0 }}"
  - action: media_player.media_pause
    continue_on_error: true
    target:
      entity_id: "{{ playing }}"
  - wait_template: "{{ is_state(call, ['idle', 'paused']) }}"
  - alias: Resume those that nobody has switched off or restarted
    action: media_player.media_play
    target:
      entity_id: "{{ playing | select('is_state', 'paused') | list }}"
