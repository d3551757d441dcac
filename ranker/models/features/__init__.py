"""The features of Sjöholm (2012), chapter 4."""
