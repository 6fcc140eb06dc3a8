<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>examples</artifactId>
    <version>1</version>
  </parent>

  <artifactId>particles</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-particles</artifactId>
      <version>${lockstep.version}</version>
    </dependency>
  </dependencies>
</project>
