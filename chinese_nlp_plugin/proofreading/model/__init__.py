"""The trained part of the proofreader: the network's candidates, and a confidence in each."""
