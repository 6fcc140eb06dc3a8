<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lockstep-runtime</artifactId>
  <description>Devices, CPU workers, and the CUDA driver and compiler.</description>

  <properties>
    <test.jit>-XX:TieredStopAtLevel=1</test.jit>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Other modules' tests use these classes. Maven resolves this jar even when it skips tests, so it is always made. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>dev/lockstep/runtime/Needs.class</include>
                <include>dev/lockstep/runtime/Sampled.class</include>
                <include>dev/lockstep/runtime/SampledCondition.class</include>
                <include>dev/lockstep/runtime/Sweeps.class</include>
                <include>dev/lockstep/runtime/FakeDriver.class</include>
                <include>dev/lockstep/runtime/fake-driver.c</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
