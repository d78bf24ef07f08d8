"""Learning from few answers, by pooling tasks through their template, skill and bank."""
