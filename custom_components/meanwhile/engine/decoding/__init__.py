"""From probabilities to episodes: the live decoder, and the smoother for the settled view."""
