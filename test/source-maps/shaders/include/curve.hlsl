float curve(float x) {
  return pow(x, 601.0);
}
