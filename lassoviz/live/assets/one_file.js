// A figure saved as one file, which has no Python.

import { storedFigure } from "./stored.js";

const host = await storedFigure(document.querySelector(".lv-embedded"));
host.doWithoutPython("This file has no Python in it.");
