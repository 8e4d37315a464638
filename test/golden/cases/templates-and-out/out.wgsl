fn order(low: ptr<function, vec2f>, high: ptr<function, vec2f>) {
  let least = min(*low, *high);
  *high = max(*low, *high);
  *low = least;
}

fn order_1(low: ptr<function, f32>, high: ptr<function, f32>) {
  let least = min(*low, *high);
  *high = max(*low, *high);
  *low = least;
}

@fragment
fn main(@location(0) bounds: vec4f) -> @location(0) vec4f {
  var bounds_1 = bounds;
  var low = bounds_1.xy;
  var high = bounds_1.zw;
  order(&low, &high);
  bounds_1 = vec4f(low, bounds_1.zw);
  bounds_1 = vec4f(bounds_1.xy, high);
  var low_1 = bounds_1.x;
  var high_1 = bounds_1.y;
  order_1(&low_1, &high_1);
  bounds_1.x = low_1;
  bounds_1.y = high_1;
  return bounds_1;
}
