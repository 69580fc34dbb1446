package learn

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// An OptionType says which values an option takes.
type OptionType string

// The types of option.
const (
	Number OptionType = "number" // a whole number from Min to Max
	Switch OptionType = "switch" // "true" or "false"
	Choice OptionType = "choice" // one of Choices
	Share  OptionType = "share"  // "auto", or a share below a half, such as 0.05 or 5%
	Text   OptionType = "text"   // lines of text; the command line names a file
)

// An Option is a setting of a learner. Options of the same name have the same
// type in every learner.
type Option struct {
	Name  string     `json:"name"`  // the command's flag, without dashes
	Label string     `json:"label"` // the page's caption
	Help  string     `json:"help"`
	Type  OptionType `json:"type"`
	// Default is "" for a number that the learner picks by itself.
	Default string   `json:"default,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Min     int      `json:"min,omitempty"`
	Max     int      `json:"max,omitempty"`
}

// Effort is the option of each learner that sets itself a limit of work.
var Effort = Option{
	Name: "effort", Label: "Effort", Type: Number, Default: "1", Min: 1, Max: 100_000,
	Help: "search this many times longer before giving up",
}

// Errors is the option of each learner that can overrule labels.
var Errors = Option{
	Name: "errors", Label: "Wrong labels", Type: Share,
	Help: "overrule at most this share of the labels, such as 0.05 or 5%, or with auto as many as seem wrong",
}

// AnyShare is the value of a share that leaves it to the learner.
const AnyShare = "auto"

// Settings holds option values by name, as text. A missing or empty value is
// the option's default.
type Settings map[string]string

// Int returns the value of a number, or 0 if it has none.
func (s Settings) Int(name string) int {
	n, _ := strconv.Atoi(s[name]) // Learner.Learn has checked it.
	return n
}

// Bool returns the value of a switch.
func (s Settings) Bool(name string) bool { return s[name] == "true" }

// Share returns the value of a share, and whether it is a number from 0 up to a half.
func (s Settings) Share(name string) (share float64, ok bool) {
	number, percent := strings.CutSuffix(strings.TrimSpace(s[name]), "%")
	share, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	if percent {
		share /= 100
	}
	if err != nil || !(share >= 0 && share < 0.5) {
		return 0, false
	}
	return share, true
}

// Takes reports whether the learner has an option.
func (l Learner) Takes(option Option) bool {
	return slices.ContainsFunc(l.Options, func(o Option) bool { return o.Name == option.Name })
}

// Check reports the first setting that the learner does not take.
func (l Learner) Check(settings Settings) error {
	_, err := l.resolve(settings)
	return err
}

func (l Learner) resolve(given Settings) (Settings, error) {
	settings := Settings{}
	for _, option := range l.Options {
		settings[option.Name] = option.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if given[name] == "" {
			continue
		}
		i := slices.IndexFunc(l.Options, func(o Option) bool { return o.Name == name })
		if i < 0 {
			return nil, word.Errorf(0, "%s has no option %s", l.ID, name)
		}
		if err := l.Options[i].check(given[name]); err != nil {
			return nil, err
		}
		settings[name] = given[name]
	}
	return settings, nil
}

func (o Option) check(value string) error {
	choices := o.Choices
	switch o.Type {
	case Text:
		return nil
	case Number:
		if n, err := strconv.Atoi(value); err != nil || n < o.Min || n > o.Max {
			return word.Errorf(0, "%s must be a whole number from %d to %d, not %q", o.Name, o.Min, o.Max, value)
		}
		return nil
	case Share:
		if _, ok := (Settings{o.Name: value}).Share(o.Name); !ok && !strings.EqualFold(strings.TrimSpace(value), AnyShare) {
			return word.Errorf(0, "%s must be auto, or a share below a half such as 0.05 or 5%%, not %q", o.Name, value)
		}
		return nil
	case Switch:
		choices = []string{"true", "false"}
	case Choice:
	}
	if !slices.Contains(choices, value) {
		return word.Errorf(0, "%s must be one of %s, not %q", o.Name, strings.Join(choices, ", "), value)
	}
	return nil
}
