// The part of three.js that the editor uses. `npm run vendor:three` bundles it into site/vendor/three.js.
export {
  AdditiveBlending, Box3, BoxGeometry, BufferAttribute, CanvasTexture, Color, ConeGeometry, CylinderGeometry,
  DirectionalLight, DodecahedronGeometry, DoubleSide, ExtrudeGeometry, Group, HemisphereLight, IcosahedronGeometry,
  LatheGeometry, LoadingManager, Mesh, MeshBasicMaterial, MeshLambertMaterial, PerspectiveCamera,
  PlaneGeometry, PointLight, Raycaster, RingGeometry, SRGBColorSpace, Scene, Shape, Sphere, SphereGeometry,
  TextureLoader, TorusGeometry, Vector2, Vector3, WebGLRenderer,
} from "three";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
export { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
export { OBJLoader } from "three/addons/loaders/OBJLoader.js";
export { STLLoader } from "three/addons/loaders/STLLoader.js";
