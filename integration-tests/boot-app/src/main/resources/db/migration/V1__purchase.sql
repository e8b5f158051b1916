CREATE TABLE purchase (id int PRIMARY KEY, status varchar(100));
INSERT INTO purchase VALUES (1, 'new');
