// A shape in 2D: a fill with a darker rim.

void main() {
  vec3 fill = mix(baseColor, vec3(1.0), 0.7 * stripe());
  vec3 rim = baseColor * (surfaceFinish == RULED ? 1.6 : 0.45);
  fragment = vec4(mix(fill, rim, edge(1.6)), 1.0);
}
