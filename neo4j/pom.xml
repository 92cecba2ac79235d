<?xml version="1.0" encoding="UTF-8"?>
<!-- Lists the jars that `factloom neo4j start` fetches. Neo4j is GPL-3: it runs as its own process and is never bundled. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>factloom</groupId>
  <artifactId>neo4j-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <id>server</id>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.basedir}/lib</outputDirectory>
            </configuration>
          </execution>
          <!-- Apart from the server, which runs without it. Maven Central has no Browser 5.26.0. -->
          <execution>
            <id>browser</id>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.neo4j.client</groupId>
                  <artifactId>neo4j-browser</artifactId>
                  <version>5.24.0</version>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.basedir}/web</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
