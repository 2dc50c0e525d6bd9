"""The check of usage: the words and phrases that a copy editor knows to be wrong."""
