// Every page works without scripts. These add to it.
import "./copy.js";
import "./form.js";
import "./ring.js";
