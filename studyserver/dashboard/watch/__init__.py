"""The pages for following a study and its participants."""
