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
      default:
        hours: 1
      selector:
        duration:
stop:
  fields:
    activity: *activity
erase:
