#include "osc/osc_packet.h"

#include "base/error.h"
#include "support.h"

namespace murmur::test {
namespace {

std::string bytesOfHex(std::string_view digits) {
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2)
        bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
    return bytes;
}

// The bytes in this file are what liblo's oscsend writes.
const std::string kEveryType = bytesOfHex(
    "2f6100002c69686664735354464e4900fffffffe000000012a05f200400666663fb999999999999a666f757200000000c3a9000"
    "0");

TEST(Osc, ReadsEveryTypeAsAnotherProgramWritesIt) {
    const std::vector<net::OscMessage> messages = net::decodeOsc(kEveryType);
    ASSERT_EQ(messages.size(), 1U);
    EXPECT_EQ(messages[0].address, "/a");
    const std::vector<Value> wanted = {std::int64_t{-2},
                                       std::int64_t{5'000'000'000},
                                       2.1,
                                       0.1,
                                       std::string("four"),
                                       std::string("é"),
                                       true,
                                       false};
    EXPECT_EQ(messages[0].arguments, wanted);
}

TEST(Osc, RefusesAMessageCutAnywhereOrWithMoreAfterIt) {
    // An address alone is a message with no arguments.
    constexpr std::size_t kAddressBytes = 4;
    EXPECT_TRUE(net::decodeOsc(kEveryType.substr(0, kAddressBytes)).at(0).arguments.empty());
    for (std::size_t size = 0; size < kEveryType.size(); ++size) {
        if (size == kAddressBytes) continue;
        EXPECT_THROW(net::decodeOsc(kEveryType.substr(0, size)), InputError) << size;
    }
    EXPECT_THROW(net::decodeOsc(kEveryType + "more"), InputError);
}

TEST(Osc, WritesAsAnotherProgramDoes) {
    EXPECT_EQ(net::encodeOsc({"/murmur/stats", {std::int64_t{1000}, -0.25}}),
              bytesOfHex("2f6d75726d75722f73746174730000002c696600000003e8be800000"));
}

}  // namespace
}  // namespace murmur::test
