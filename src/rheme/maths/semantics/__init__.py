"""The programs of the rules in `languages/mathematics`, each under the name of its rule."""
