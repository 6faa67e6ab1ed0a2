CREATE (ana:Person:Admin {id: 1, name: 'Ana', age: 34, born: date('1990-06-15'), tags: ['java', 'go'], active: true, score: 4.5}),
       (luis:Person {id: 2, name: 'Luis', age: 26, born: date('1998-01-02'), tags: ['go'], active: false}),
       (mei:Person {id: 3, name: 'Mei', age: 41, email: 'mei@example.com', seen: datetime('2024-05-01T10:00Z')}),
       (olav:Person {id: 4, name: 'Olav'}),
       (acme:Company {name: 'Acme', founded: 1999}),
       (oslo:City {name: 'Oslo'}),
       (ana)-[:KNOWS {since: 2010}]->(luis), (luis)-[:KNOWS {since: 2020}]->(mei), (mei)-[:KNOWS {since: 2015}]->(ana),
       (ana)-[:KNOWS {since: 2022}]->(mei), (mei)-[:MANAGES]->(olav),
       (ana)-[:WORKS_AT {salary: 700}]->(acme), (mei)-[:WORKS_AT {salary: 900}]->(acme), (acme)-[:IN]->(oslo)
