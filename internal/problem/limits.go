package problem

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The limits of a problem that states none.
const (
	defaultTime   = time.Second
	defaultMemory = 128 << 20
)

// ParseTime reads a duration, as flags and problem files give it. A bare number is seconds.
func ParseTime(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	const most = 10_000 * time.Hour
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 || duration > most {
		return 0, errors.New("expected a time such as 500ms, 2s or 10m")
	}
	return duration, nil
}

// ParseMemory counts in powers of 1,024, as judges do. A bare number is megabytes.
func ParseMemory(text string) (int64, error) {
	const least, most = 8 << 20, 1 << 40
	match := regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([kmg])i?b?)?$`).FindStringSubmatch(strings.ToLower(text))
	if match != nil {
		count, _ := strconv.ParseFloat(match[1], 64)
		if size := count * map[string]float64{"k": 1 << 10, "m": 1 << 20, "": 1 << 20, "g": 1 << 30}[match[2]]; least <= size && size <= most {
			return int64(size), nil
		}
	}
	return 0, errors.New("expected a size from 8M to 1024G, such as 128M or 65536K")
}
