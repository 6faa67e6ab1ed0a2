<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.prebug</groupId>
    <artifactId>prebug-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>prebug-example-rounding</artifactId>
  <name>Prebug Example: rounding</name>
  <description>Well-covered currency rounding whose tests notice little.</description>

  <dependencies>
    <dependency>
      <groupId>dev.prebug</groupId>
      <artifactId>prebug-mutation</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The weak tests run first and alone under JaCoCo, and the build checks their coverage. -->
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
        <version>0.8.16</version>
        <executions>
          <execution>
            <id>agent</id>
            <goals>
              <goal>prepare-agent</goal>
            </goals>
            <configuration>
              <propertyName>coverage.agent</propertyName>
              <includes>
                <include>com.example.*</include>
              </includes>
              <append>false</append>
            </configuration>
          </execution>
          <execution>
            <id>coverage-of-the-weak-tests</id>
            <goals>
              <goal>report</goal>
              <goal>check</goal>
            </goals>
            <configuration>
              <rules>
                <rule>
                  <limits>
                    <limit>
                      <counter>LINE</counter>
                      <minimum>0.91</minimum>
                    </limit>
                  </limits>
                </rule>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <argLine>@{coverage.agent} ${test.jvm.tuning} ${test.jvm.args}</argLine>
              <includes>
                <include>WeakRoundingTest</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <id>strong-and-mutation</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>WeakRoundingTest</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
