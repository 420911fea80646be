// Afternoon sun for the light theme, moonlight for the dark one.
import { DirectionalLight, HemisphereLight } from "./vendor/three.js";
import { GLOW, NIGHT, eachMaterial, group } from "./parts.js";

export class Lighting {
  #sky = new HemisphereLight();
  #sun = new DirectionalLight();
  lights = group(this.#sky, this.#sun);

  constructor() {
    const { shadow } = this.#sun;
    this.#sun.position.set(-7, 11, 11);
    this.#sun.castShadow = true;
    Object.assign(shadow.camera, { left: -8, right: 8, top: 9, bottom: -7, near: 2, far: 32 });
    Object.assign(shadow, { radius: 7, bias: -0.001, normalBias: 0.04 });
    shadow.mapSize.set(2048, 2048);
  }

  /**
   * @param {import("three").Object3D} world
   * @param {boolean} night
   */
  apply(world, night) {
    this.#sky.color.set(night ? "#7f8ce0" : "#eaeeff");
    this.#sky.groundColor.set(night ? "#4a4080" : "#f7d9cf");
    this.#sky.intensity = night ? 1.05 : 2.05;
    this.#sun.color.set(night ? "#b4c2ff" : "#fff0d6");
    this.#sun.intensity = night ? 0.85 : 1.75;
    world.traverse((node) => {
      if (node.name === NIGHT) node.visible = night;
    });
    eachMaterial(world, (material) => {
      if (material.name === GLOW) material.emissive.set(night ? "#ffc45e" : "#4a3410");
      if (material.name === "cloud") material.emissive.set(night ? "#0b0c1c" : "#62687a");
    });
  }
}
