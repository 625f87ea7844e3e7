import { Euler, Matrix4, Vector3 } from 'three';
import type { ReadonlyVector } from '../../../base/math/index.ts';

const [left, above, ahead] = [new Vector3(), new Vector3(), new Vector3()];
const step = new Matrix4();
const euler = new Euler();

/**
 * A matrix that is built step by step. Each step is along the axes that the steps before it left.
 */
export class MatrixBuilder extends Matrix4 {
  stand(position: ReadonlyVector, up: ReadonlyVector, forward: ReadonlyVector): this {
    left.crossVectors(above.copy(up), ahead.copy(forward)).normalize();
    above.crossVectors(ahead, left);
    return this.makeBasis(left, above, ahead).setPosition(position.x, position.y, position.z);
  }

  move(leftMetres: number, upMetres: number, aheadMetres: number): this {
    return this.multiply(step.makeTranslation(leftMetres, upMetres, aheadMetres));
  }

  turn(pitchRadians: number, yawRadians: number, rollRadians: number): this {
    euler.set(pitchRadians, yawRadians, rollRadians);
    return this.multiply(step.makeRotationFromEuler(euler));
  }

  size(width: number, height = width, length = width): this {
    return this.multiply(step.makeScale(width, height, length));
  }
}
