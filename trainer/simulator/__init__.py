"""Simulates households. The starter is trained on them, and the demo shows one.

`household.simulate` runs the stages in order: `world` (the configuration), `floor_plan`, `routine` and `resident` (the
residents' actions), `events` (their effects on rooms and objects), `sensors` (what is reported), and `ground_truth`.

In a world's YAML, actions are `deeds`, sequences of actions `rituals`, lifestyles `lives`, and sensor setups `kits`.
"""
