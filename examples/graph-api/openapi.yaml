openapi: 3.0.3
info:
  title: Club API
  version: "1"
paths:
  /users:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, name, age]
              properties:
                id: {$ref: "#/components/schemas/UserId"}
                name: {type: string, minLength: 1, maxLength: 40, example: Ana}
                age: {type: integer, minimum: 0, maximum: 120}
      responses:
        "201": {description: Created}
        "409": {description: The id is taken}
  /users/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      responses:
        "200": {description: The user}
        "404": {description: No such user}
        "410": {description: The account is closed}
  /users/{id}/friends:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      parameters:
        - {name: olderThan, in: query, schema: {type: integer, minimum: 0, maximum: 120, example: 30}}
      responses:
        "200": {description: Their names}
        "204": {description: There are none}
        "404": {description: No such user}
  /users/{id}/suggestions:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      responses:
        "200": {description: Strangers who share at least two friends with the user}
        "204": {description: There are none}
        "404": {description: No such user}
  /clubs/{club}/members:
    post:
      parameters:
        - {name: club, in: path, required: true, schema: {type: string, pattern: "^[a-z]{3,12}$", example: chess}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [user]
              properties:
                user: {$ref: "#/components/schemas/UserId"}
      responses:
        "201": {description: Joined}
        "403": {description: "Too young, or without a sponsor"}
        "404": {description: No such user or club}
        "409": {description: "Already a member, or the club is full"}
components:
  parameters:
    Id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/UserId"}}
  schemas:
    UserId: {type: integer, minimum: 1, maximum: 1000000, example: 22}
