rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: Only the confidence sensors poll, every 30 seconds and from memory.
  brands:
    status: done
    comment: The icon is in brand/.
  common-modules:
    status: done
    comment: >-
      The base entities are in entity.py. Nothing is fetched, so there is no DataUpdateCoordinator;
      runtime/coordinator.py runs recognition.
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency:
    status: done
    comment: >-
      Every requirement is on PyPI under an OSI licence. flatbuffers, tflite and threadpoolctl are published from a tag
      by their public workflows. NumPy and mashumaro are among Home Assistant's own constraints.
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: It has no conditions of its own.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers:
    status: exempt
    comment: It has no triggers of its own. Automations use its event entities.
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: done
    comment: The model is tried on the chosen inputs.
  test-before-setup: done
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable: done
  integration-owner:
    status: todo
    comment: The manifest names no code owner yet. The release workflow refuses to publish until it does.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: It signs in to nothing.
  test-coverage:
    status: done
    comment: >-
      tests/integration covers over 95% of each module outside engine/. The engine has its own tests, which import it as
      meanwhile.engine.

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info:
    status: exempt
    comment: It connects to no device.
  discovery:
    status: exempt
    comment: It connects to no device. Its inputs are found among the home's entities.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: It has one fixed device. Its entities follow the activities.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations:
    status: done
    comment: An activity's name is the model's or the household's, and is not translated.
  exception-translations:
    status: done
    comment: A cause that comes from the engine or the system is not translated.
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: It has one fixed device. The entities of an activity that is gone are removed.

  # Platinum
  async-dependency:
    status: exempt
    comment: No requirement does any input or output.
  inject-websession:
    status: exempt
    comment: It makes no HTTP requests.
  strict-typing:
    status: todo
    comment: >-
      Its own code passes mypy --strict. The rule also wants typed requirements, and flatbuffers, tflite and
      threadpoolctl ship no types. Only engine/tflite/ and engine/core/blas.py import them.
