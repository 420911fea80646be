package config

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Secret returns an environment variable, or else the content of the file that
// NAME_FILE names; "" if neither is set.
func Secret(name string) (string, error) {
	value, path := os.Getenv(name), os.Getenv(name+"_FILE")
	switch {
	case path == "":
		return strings.TrimSpace(value), nil
	case value != "":
		return "", fmt.Errorf("both %s and %[1]s_FILE are set; keep one", name)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("%s_FILE: %w", name, err)
	}
	value = strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if value == "" {
		return "", fmt.Errorf("%s_FILE names %s, which is empty", name, path)
	}
	return value, nil
}

// requiredSecret is Secret for a variable that must be set.
func requiredSecret(name string) (string, error) {
	if strings.ContainsAny(name, "-=$ ") || len(name) > 64 {
		// It may be the secret itself, so it is not repeated.
		return "", errors.New("write the name of an environment variable, such as MY_KEY; secrets never go in this file")
	}
	value, err := Secret(name)
	if err == nil && value == "" {
		err = fmt.Errorf("the environment variable %s is not set; set it, or %[1]s_FILE", name)
	}
	return value, err
}

func (b *builder) secret(place, variable string) string {
	value, err := requiredSecret(variable)
	b.check(place, err)
	return value
}
