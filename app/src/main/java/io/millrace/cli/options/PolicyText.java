package io.millrace.cli.options;

import static java.util.stream.Collectors.joining;

import io.millrace.error.BadInput;
import io.millrace.scale.policy.Choice;
import io.millrace.scale.policy.Policies;
import io.millrace.scale.policy.Setting;

/** A policy as the command line names it: {@code threshold}, or {@code threshold:upper=0.85}. */
public final class PolicyText {
  private PolicyText() {}

  public static Choice parse(String text) {
    String[] parts = text.strip().split(":", -1);
    String unknown =
        "There is no policy '%s'; choose from: %s."
            .formatted(parts[0], String.join(", ", Policies.names()));
    Choice choice = Policies.named(parts[0]).orElseThrow(() -> new BadInput(unknown));
    for (int i = 1; i < parts.length; i++) {
      choice = with(choice, parts[i]);
    }
    return choice;
  }

  private static Choice with(Choice choice, String assignment) {
    for (Setting setting : choice.settings()) {
      String start = setting.name() + "=";
      if (assignment.startsWith(start)) {
        String number = assignment.substring(start.length());
        double value = number.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(number) : Double.NaN;
        if (!(value >= setting.least() && value <= setting.most())) {
          throw new BadInput(
              "%s's %s must be from %s to %s, not '%s'."
                  .formatted(
                      choice.name(), setting.name(), setting.least(), setting.most(), number));
        }
        return choice.with(setting, value);
      }
    }
    String known = choice.settings().stream().map(it -> it.name() + "=N").collect(joining(", "));
    throw new BadInput(
        "%s has no setting '%s'; it takes %s."
            .formatted(choice.name(), assignment, known.isEmpty() ? "none" : known));
  }
}
