// The format of schemas/*/facts.json. docs/schemas.md explains it.
import type { Json } from '../yaml/tree';

/** Where a fact holds. What is left out does not limit it. */
export interface Availability {
  /** A semver range. */
  readonly releases?: string;
  /** Versions without their group, such as `v1beta2`. */
  readonly apis?: readonly string[];
}

export type ValueType =
  'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'array' | 'map' | 'object' | 'any';

/** What one value may be. */
export interface Shape {
  readonly type: ValueType;
  /** The named type of an `object`. Without one it takes no field. */
  readonly of?: string;
  readonly items?: Shape;
  /** The values of a `map`. Without them it is free-form. */
  readonly values?: Shape;
  readonly enum?: readonly Json[];
  /** The enum is matched without regard to case. */
  readonly anyCase?: boolean;
  readonly format?: string;
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  /** No two items may agree in these fields; if there are none, no two may be equal. */
  readonly uniqueBy?: readonly string[];
  readonly nullable?: boolean;
  readonly default?: Json;
}

/** A field as some releases and API versions have it. */
export interface FieldForm extends Shape, Availability {
  readonly required?: boolean;
  readonly deprecated?: boolean;
  readonly replacement?: string;
}

/** A condition on several fields of one object. */
export interface Constraint extends Availability {
  readonly rule:
    'exactly-one' | 'at-least-one' | 'at-most-one' | 'all' | 'none' | 'all-or-none' | 'ascending' | 'other-than';
  readonly fields: readonly string[];
  /** The value that `other-than` refuses. */
  readonly value?: string;
  readonly when?: { readonly field: string; readonly is?: string; readonly isNot?: string; readonly orAbsent?: true };
}

export interface ObjectType {
  /** A field that differs between releases or API versions has several forms, which never overlap. */
  readonly fields: Readonly<Record<string, FieldForm | readonly FieldForm[]>>;
  readonly constraints?: readonly Constraint[];
}

export interface KindFacts {
  readonly type: string;
  /** A `file` is read by a tool, and so has no `metadata`. */
  readonly scope: 'namespace' | 'cluster' | 'file';
  /** The names that any release has directly under `status`, or `true` if it is free-form. */
  readonly status?: true | readonly string[];
  /** By API version, the releases that call it deprecated. */
  readonly deprecatedApis?: Readonly<Record<string, string>>;
}

export interface Facts {
  /** By API group, then by kind. */
  readonly kinds: Readonly<Record<string, Readonly<Record<string, KindFacts>>>>;
  /** `Name@Place` is `Name` with the differences that it has at that place. It shares the docs of `Name`. */
  readonly types: Readonly<Record<string, ObjectType>>;
}
