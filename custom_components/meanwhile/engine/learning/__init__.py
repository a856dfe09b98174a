"""Labels: their meaning and editing, scoring against them, explanations and questions."""
