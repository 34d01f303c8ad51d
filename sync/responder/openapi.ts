import { z } from "zod";
import { formatBytes } from "../../platform/user-files.ts";
import { refusal } from "../protocol/routes.ts";
import type { Content, Route } from "./routes/route.ts";

export function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[route.path] ??= {})[route.method] = operationOf(route);
  return {
    openapi: "3.1.0",
    info: { title: "Xiaonuan responder", version: "1" },
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { refusal: { description: "Refused, or failed", content: contentOf(refusal) } },
    },
  };
}

function operationOf({ path, summary, roles, query, headers, takes, gives }: Route): object {
  const inPath = z.object(Object.fromEntries([...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()])));
  return {
    summary,
    security: roles === "anyone" ? [] : roles.map((role) => ({ token: [role] })),
    parameters: [...parametersOf("path", inPath), ...parametersOf("query", query), ...parametersOf("header", headers)],
    requestBody: takes && {
      required: true,
      description: `At most ${formatBytes(takes.maxBytes)}`,
      content: contentOf(takes.content),
    },
    responses: {
      [gives ? 200 : 204]: { description: "Done", content: gives && contentOf(gives) },
      default: { $ref: "#/components/responses/refusal" },
    },
  };
}

function parametersOf(place: string, shape: z.ZodObject | undefined): object[] {
  const { properties = {}, required = [] } = schemaOf(shape ?? z.object());
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function contentOf(content: Content): object {
  return typeof content === "string" ? { [content]: {} } : { "application/json": { schema: schemaOf(content) } };
}

function schemaOf(shape: z.ZodType): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(shape, { io: "input" });
}
