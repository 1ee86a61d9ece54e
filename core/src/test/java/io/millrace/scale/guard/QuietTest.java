package io.millrace.scale.guard;

import static io.millrace.fake.FakeJob.START;
import static io.millrace.fake.Loads.DAY;
import static io.millrace.fake.Loads.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.fake.Loads;
import io.millrace.fake.Scenario;
import io.millrace.replay.Blueprint;
import io.millrace.replay.Course;
import io.millrace.replay.Replay;
import io.millrace.scale.Goal;
import io.millrace.scale.Notice.Topic;
import io.millrace.scale.QuietPeriod;
import io.millrace.scale.loop.Decision;
import io.millrace.scale.policy.Policies;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class QuietTest {
  private final Scenario scenario = new Scenario();

  @Test
  void anOverloadInAQuietPeriodIsNamedAndAnsweredWhenItEnds() {
    scenario.quiet = List.of(new QuietPeriod.Once(START, START.plusSeconds(600)));

    scenario.run(3000, 700);

    assertThat(scenario.log.said(Topic.QUIET)).contains("holds back", "until 2030-01-01T00:10:00Z");
    assertThat(scenario.log.decisions.get(0).at())
        .isBetween(START.plusSeconds(600), START.plusSeconds(610));
  }

  @Test
  void notEvenAnUndoIsMadeInAQuietPeriod() {
    scenario.policy = Policies.named("reactive").orElseThrow();
    scenario.quiet = List.of(new QuietPeriod.Once(START.plusSeconds(40), START.plusSeconds(9000)));
    scenario.work.externalCap = 900;

    scenario.run(3000, 600);

    assertThat(scenario.log.kinds()).containsExactly(Decision.Kind.RESCALE);
  }

  @Test
  void aJobIsSizedBeforeAQuietPeriodForTheLoadThatItWillBring() {
    QuietPeriod morning =
        new QuietPeriod.Weekly(
            Set.of(DayOfWeek.SATURDAY), LocalTime.of(7, 0), LocalTime.NOON, ZoneOffset.UTC);
    Goal goal = Goal.KEEP_UP.within(Duration.ofMinutes(1)).with(List.of(morning));
    Blueprint job = Blueprint.reference(500, Duration.ofSeconds(30));

    Course course =
        new Replay(job, Loads.days(4.6, 1), goal, Optional.empty()).under(scenario.policy);

    assertThat(course.schedule()).noneMatch(it -> goal.quietUntil(START.plus(it.at())).isPresent());
    assertThat(course.slotsIn((int) (4 * DAY + 7 * HOUR) / 10)).isGreaterThanOrEqualTo(50);
    assertThat(course.lateShare()).isLessThan(0.001);
  }

  @Test
  void aPeriodRunsPastMidnightInItsOwnZoneAndIntoTheNextPeriod() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    QuietPeriod night =
        new QuietPeriod.Weekly(
            Set.of(DayOfWeek.FRIDAY), LocalTime.of(22, 0), LocalTime.of(6, 0), berlin);
    QuietPeriod sale =
        new QuietPeriod.Once(
            Instant.parse("2030-01-05T04:00:00Z"), Instant.parse("2030-01-06T00:00:00Z"));
    Goal goal = Goal.KEEP_UP.with(List.of(night, sale));

    assertThat(goal.quietUntil(Instant.parse("2030-01-04T20:59:00Z"))).isEmpty();
    assertThat(goal.quietUntil(Instant.parse("2030-01-04T21:00:00Z")))
        .hasValue(Instant.parse("2030-01-06T00:00:00Z"));
    assertThat(goal.quietUntil(Instant.parse("2030-01-12T01:00:00Z")))
        .hasValue(Instant.parse("2030-01-12T05:00:00Z"));
  }
}
