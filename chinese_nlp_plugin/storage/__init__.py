"""What is stored: model folders, their word counts and configs, and the pretrained base."""
