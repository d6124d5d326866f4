// Times the DragonBones runtime on creature_ske.json, and prints the microseconds for the bones, and for the vertices too.
// Its arguments are npm's folder, the creature's folder and the number of creatures.

const fs = require("node:fs");
const path = require("node:path");

const [tools, folder, count] = process.argv.slice(2);

/** It stands in for each of Pixi's things that can be shown, and does nothing. The runtime cannot extend a `class`. */
function Shown() {
  for (const name of ["position", "scale", "skew", "pivot"]) this[name] = { set() {} };
  this.geometry = { addIndex() {} };
  this.uvBuffer = { update() {} };
}
for (const name of ["addChild", "addChildAt", "removeChild", "swapChildren", "getChildIndex", "listenerCount", "setTransform"]) {
  Shown.prototype[name] = () => {};
}
const settings = { TARGET_FPMS: 0.06 };
const PIXI = { VERSION: "5", Sprite: Shown, SimpleMesh: Shown, Texture: Shown, Rectangle: Shown, BLEND_MODES: {}, settings };
PIXI.Ticker = { shared: { add() {} } };

const source = fs.readFileSync(path.join(tools, "node_modules/pixi5-dragonbones/dragonBones.js"), "utf8");
const runtime = new Function("PIXI", "console", `${source}; return dragonBones;`)(PIXI, { ...console, info() {} });
const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));

/** @param {boolean} hasVertices @returns {number} */
function time(hasVertices) {
  const [factory, skeleton] = [new runtime.PixiFactory(), read("creature_ske.json")];
  if (!hasVertices) skeleton.armature[0].skin = [];
  factory.parseDragonBonesData(skeleton);
  factory.parseTextureAtlasData(read("creature_tex.json"), {});
  const crowd = Array.from({ length: Number(count) }, (_, index) => {
    const armature = factory.buildArmature("creature");
    armature.animation.gotoAndPlayByProgress("writhe", index / count);
    return armature;
  });
  const shape = () => String(crowd[0].getSlot("s0")?.display.vertices);
  const before = shape();
  const rounds = Array.from({ length: 301 }, () => {
    const start = performance.now();
    for (const armature of crowd) armature.advanceTime(1 / 60);
    return (performance.now() - start) * 1000;
  });
  if (hasVertices && shape() === before) throw new Error("the runtime has moved no vertex");
  // The first rounds are for the compiler to warm up.
  return rounds.slice(200).sort((one, other) => one - other)[50];
}

console.log(JSON.stringify([time(false), time(true)]));
