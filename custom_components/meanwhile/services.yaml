start:
  fields:
    activity: &activity
      required: true
      example: cooking
      selector:
        entity:
          integration: meanwhile
          domain: sensor
          device_class: enum
    duration:
      example: "01:00:00"
      selector:
        duration:
stop:
  fields:
    activity: *activity
erase:
