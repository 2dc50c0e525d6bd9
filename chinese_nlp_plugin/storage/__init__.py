"""Reads and writes model folders, their word counts and configs, and the pretrained base."""
