"""What is stored: model folders, the shapes of their networks, and the pretrained base."""
