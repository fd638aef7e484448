#!/usr/bin/env python
from lexicon.cli import main

if __name__ == "__main__":
    main()
