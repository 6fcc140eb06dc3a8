<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lockstep-architecture</artifactId>
  <description>Checks of all modules at once: their rules, the public API, Error Prone and NullAway. Only the lint profile builds it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <errorprone.skip>false</errorprone.skip>
    <test.jit>-XX:TieredStopAtLevel=1</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-submit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The libraries that the other modules' code needs, and that their jars do not bring. -->
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <version>${statistics.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>${hipparchus.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Not target/test-classes, which scripts/release packs. -->
    <testOutputDirectory>${project.build.directory}/rules</testOutputDirectory>
    <plugins>
      <!-- Error Prone starts cold in each compilation, so it gets all sources in one and all tests in another. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.53.0</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>lint-sources</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${errorprone.skip}</skip>
              <compileSourceRoots>${project.basedir}/..</compileSourceRoots>
              <testIncludes>
                <include>*/src/main/java/**/*.java</include>
                <include>examples/*/src/main/java/**/*.java</include>
                <include>scripts/*.java</include>
              </testIncludes>
              <testExcludes>**/module-info.java</testExcludes>
              <outputDirectory>${project.build.directory}/lint-sources</outputDirectory>
              <useModulePath>false</useModulePath>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>-Xlint:-incubating</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.lockstep,example -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>lint-tests</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${errorprone.skip}</skip>
              <compileSourceRoots>${project.basedir}/..</compileSourceRoots>
              <testIncludes>
                <include>*/src/test/java/**/*.java</include>
              </testIncludes>
              <outputDirectory>${project.build.directory}/lint-tests</outputDirectory>
              <useModulePath>false</useModulePath>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>-Xlint:-incubating</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
