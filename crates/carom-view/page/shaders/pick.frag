// Tells which body is seen, counted from 1, and at which point.

in vec3 worldPosition;
flat in highp int trackNumber;

out highp uvec4 found;

void main() {
  found = uvec4(floatBitsToUint(worldPosition), trackNumber + 1);
}
