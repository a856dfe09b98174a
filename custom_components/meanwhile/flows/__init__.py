"""The dialogs beside set-up itself, and what they share with it."""
