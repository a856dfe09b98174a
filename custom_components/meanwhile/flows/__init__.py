"""The options and subentry flows, and the forms and texts that they share with set-up and repairs."""
