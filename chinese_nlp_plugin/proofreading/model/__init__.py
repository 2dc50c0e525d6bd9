"""The proofreader's trained model: the network's candidates, and a confidence in each."""
