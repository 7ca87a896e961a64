// The self-test of the native binding, in a process of its own: one that does not fit the machine can crash as it loads.
import { requireNative } from "./tfjs-native.ts";

const SIZE = 64;

try {
  const tf = requireNative();
  const ones = tf.ones([SIZE, SIZE]);
  const [total] = tf.sum(tf.matMul(tf.softmax(ones), ones)).dataSync();
  if (!(Math.abs(total / SIZE ** 2 - 1) < 0.01)) throw new Error("it computes wrong results");
  console.log(JSON.stringify({ hasGpu: (tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice === true }));
} catch (error) {
  console.log(JSON.stringify({ failure: (error as Error).message.split("\n")[0] }));
}
