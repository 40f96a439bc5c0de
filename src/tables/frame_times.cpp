#include "tables/table_layout.h"

#include <chrono>
#include <iomanip>
#include <map>
#include <numeric>
#include <sstream>

#include "base/text.h"
#include "tables/csv_records.h"

namespace murmur {
namespace {

constexpr double kSecondsInDay = 86400;
constexpr std::string_view kDigits = "0123456789";

struct Moment {
    std::string date;
    std::optional<double> seconds;
};

/// Parses a time zone such as "+02:00", "-0530" or "+01" into seconds.
double zoneOffsetIn(std::string suffix) {
    std::erase(suffix, ':');
    const std::size_t sign = suffix.find_first_of("+-");
    if (sign == std::string::npos) return 0;
    const auto partAt = [&](std::size_t first) {
        return first < suffix.size() ? parseNumber(suffix.substr(first, 2)).value_or(0) : 0;
    };
    return (suffix[sign] == '-' ? -60 : 60) * (60 * partAt(sign + 1) + partAt(sign + 3));
}

/// Parses "2021-06-01T12:00:05.5", "6/1/2021 1:05 PM", or a date, a tab and a number of seconds.
Moment momentOf(const std::string& label) {
    const std::size_t colon = label.find(':');
    const std::size_t start =
        (colon == std::string::npos ? label.find('\t') : label.find_last_not_of(kDigits, colon - 1)) + 1;
    if (colon == std::string::npos && start == 0) return {label, std::nullopt};
    const std::string clock = label.substr(start, label.find_first_not_of("0123456789:.,", start) - start);
    std::vector<double> parts;
    for (const std::string_view part : split(clock, ':'))
        parts.push_back(parseCsvNumber(std::string(part)).value_or(0));
    const std::string suffix = lowercase(label.substr(start + clock.size()));
    if (suffix.ends_with('m')) parts[0] = std::fmod(parts[0], 12) + (suffix.ends_with("pm") ? 12 : 0);
    // Two parts are read as hours and minutes. If they are minutes and seconds, only the scale is wrong.
    if (parts.size() == 2) parts.push_back(0);
    const double seconds = std::accumulate(parts.begin(), parts.end(), 0.0,
                                           [](double sum, double part) { return 60 * sum + part; });
    return {label.substr(0, std::max<std::size_t>(start, 1) - 1), seconds - zoneOffsetIn(suffix)};
}

/// Returns the date as a count of days. An empty format reads a spreadsheet's serial number.
std::optional<double> dayOf(const std::string& date, const char* format) {
    if (*format == 0) return date.empty() ? 0 : parseNumber(date);
    std::tm parts{};
    // At the end of the text, get_time() would stop early and not fail.
    std::istringstream text(date + " .");
    text.imbue(std::locale::classic());
    if (!(text >> std::get_time(&parts, format))) return std::nullopt;
    const std::chrono::sys_days day =
        std::chrono::year(1900 + parts.tm_year) / (parts.tm_mon + 1) / parts.tm_mday;
    return static_cast<double>(day.time_since_epoch().count());
}

/// Fills in each date's day. If "01/06" may be January or June, the format with the shortest range wins.
bool findDays(std::map<std::string, double>& days) {
    double shortestSpan = HUGE_VAL;
    for (const char* format : {"", "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y",
                               "%d-%m-%Y", "%m-%d-%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y"}) {
        std::vector<double> found;
        for (const auto& [date, day] : days) {
            const std::optional<double> own = dayOf(date, format);
            if (!own) break;
            found.push_back(*own);
        }
        if (found.size() < days.size()) continue;
        const auto [first, last] = std::ranges::minmax(found);
        if (last - first >= shortestSpan) continue;
        shortestSpan = last - first;
        for (std::size_t index = 0; auto& [date, day] : days) day = found[index++] - first;
    }
    return std::isfinite(shortestSpan);
}

/// Treats times of day as running past midnight if over half a day separates the early and the late ones.
void unwrapMidnight(std::vector<double>& times) {
    std::vector<double> sorted = times;
    std::ranges::sort(sorted);
    const auto gap =
        std::ranges::adjacent_find(sorted, [](double a, double b) { return b - a > kSecondsInDay / 2; });
    if (gap == sorted.end() || sorted.back() >= kSecondsInDay) return;
    for (double& time : times) time += time <= *gap ? kSecondsInDay : 0;
}

std::optional<double> lastNumberIn(const std::string& label) {
    const std::size_t last = label.find_last_of(kDigits);
    if (last == std::string::npos) return std::nullopt;
    const std::size_t first = label.find_last_not_of(kDigits, last) + 1;
    return parseNumber(label.substr(first, last + 1 - first));
}

}  // namespace

std::vector<double> timesOfLabels(const Names& labels) {
    std::vector<Moment> moments;
    std::map<std::string, double> days;
    for (const std::string& label : labels) days[moments.emplace_back(momentOf(label)).date] = 0;
    std::vector<double> times;
    if (!labels.empty() && findDays(days)) {
        for (const Moment& moment : moments)
            times.push_back(days[moment.date] * kSecondsInDay + moment.seconds.value_or(0));
        if (days.size() == 1 && days.contains("")) unwrapMidnight(times);
        return times;
    }
    std::map<double, int> numbers;
    for (const std::string& label : labels) ++numbers[times.emplace_back(lastNumberIn(label).value_or(0))];
    if (numbers.size() < labels.size()) std::iota(times.begin(), times.end(), 0.0);
    return times;
}

double mergeNearTimes(std::vector<double>& times, std::vector<std::vector<double>> byAnimal) {
    std::vector<double> intervals;
    for (std::vector<double>& own : byAnimal) {
        std::ranges::sort(own);
        for (std::size_t index = 1; index < own.size(); ++index) {
            if (own[index] > own[index - 1]) intervals.push_back(own[index] - own[index - 1]);
        }
    }
    if (intervals.empty()) return 0;
    std::ranges::sort(intervals);
    // Two times of the same animal must never be merged.
    const double widest = std::min(intervals[intervals.size() / 2] / 10, intervals[0] / 2);
    std::vector<double*> order;
    order.reserve(times.size());
    for (double& time : times) order.push_back(&time);
    std::ranges::sort(order, {}, [](const double* time) { return *time; });
    double most = 0;
    for (std::size_t index = 1; index < order.size(); ++index) {
        const double later = *order[index] - *order[index - 1];
        if (later > widest) continue;
        most = std::max(most, later);
        *order[index] = *order[index - 1];
    }
    return most;
}

}  // namespace murmur
