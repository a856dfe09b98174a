"""The workstation side: files, training, the simulator and the `meanwhile` command."""
