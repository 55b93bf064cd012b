// A sensor, or fixed geometry that would hide the action: faint, and brighter at its edges and where it is seen at a slant.

void main() {
  float slant = 1.0 - abs(dot(normalize(worldNormal), toEye()));
  float opacity = (0.025 + 0.06 * slant * slant + 0.3 * edge(1.5)) * visibility();
  fragment = opacity * vec4(0.62, 0.74, 1.0, 1.0);
}
