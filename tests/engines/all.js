// One process, so that the tests share their browsers.

import "./cpp.js";
import "./css.js";
import "./frames.js";
import "./godot.js";
import "./lights.js";
import "./lossy.js";
import "./love.js";
import "./manual.js";
import "./maplibre.js";
import "./melonjs.js";
import "./meshes.js";
import "./phaser.js";
import "./pixi.js";
import "./report.js";
import "./svg.js";
import "./templates.js";
import "./tiled.js";
import "./viewer_embedding.js";
import "./viewer_lists.js";
import "./viewer_stage.js";
