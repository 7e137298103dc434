#pragma once

#include <bit>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <vector>

#include "mutation.h"

namespace shapeproof::fuzzing {

/// Changes one field of a protobuf message, at any depth, and keeps the lengths around it right. It needs no schema.
class ProtobufMutation {
public:
    static std::optional<std::string> changed(const std::string& bytes, Random& random) {
        std::optional<Message> message = parsed(bytes, 0);
        if (!message) return std::nullopt;
        std::vector<Place> places;
        list(*message, places);
        change(places, random);
        return written(*message);
    }

private:
    using Wire = protozero::pbf_wire_type;

    struct Field {
        protozero::pbf_tag_type tag = 0;
        Wire wire = Wire::varint;
        std::uint64_t number = 0;
        std::string bytes;
        /// Where the bytes read as a message.
        std::vector<Field> fields;
    };
    using Message = std::vector<Field>;

    struct Place {
        Message* message;
        std::size_t index;

        [[nodiscard]] Field& field() const { return (*message)[index]; }
    };

    static std::optional<Message> parsed(const std::string& bytes, int depth) {
        constexpr int deepest = 24;
        Message message;
        try {
            for (protozero::pbf_reader reader(bytes); depth < deepest && reader.next();) {
                Field& field = message.emplace_back(Field{reader.tag(), reader.wire_type()});
                if (field.wire == Wire::varint) field.number = reader.get_uint64();
                if (field.wire == Wire::fixed32) field.number = reader.get_fixed32();
                if (field.wire == Wire::fixed64) field.number = reader.get_fixed64();
                if (field.wire != Wire::length_delimited) continue;
                field.bytes = reader.get_string();
                field.fields = parsed(field.bytes, depth + 1).value_or(Message{});
            }
        } catch (const protozero::exception&) {
            return std::nullopt;
        }
        // Some names read as messages too. Those that don't come out the same again must stay as they are.
        return message.empty() || written(message) != bytes ? std::nullopt : std::optional(std::move(message));
    }

    static std::string written(const Message& message) {
        std::string bytes;
        protozero::pbf_writer writer(bytes);
        for (const Field& field : message) {
            if (field.wire == Wire::varint) writer.add_uint64(field.tag, field.number);
            if (field.wire == Wire::fixed32) writer.add_fixed32(field.tag, static_cast<std::uint32_t>(field.number));
            if (field.wire == Wire::fixed64) writer.add_fixed64(field.tag, field.number);
            if (field.wire == Wire::length_delimited)
                writer.add_string(field.tag, field.fields.empty() ? field.bytes : written(field.fields));
        }
        return bytes;
    }

    static void list(Message& message, std::vector<Place>& places) {
        for (std::size_t index = 0; index < message.size(); ++index) {
            places.push_back({&message, index});
            list(message[index].fields, places);
        }
    }

    static void change(const std::vector<Place>& places, Random& random) {
        const Place place = places[random() % places.size()];
        const auto at = place.message->begin() + static_cast<std::ptrdiff_t>(place.index);
        std::vector<Place> alike = places;
        std::erase_if(alike, [&](const Place& other) {
            return other.field().wire != at->wire || other.field().fields.empty() != at->fields.empty();
        });
        Field other = alike[random() % alike.size()].field();
        other.tag = at->tag;
        switch (random() % 8) {
            case 0: place.message->erase(at); break;
            case 1: place.message->insert(at, Field(*at)); break;
            case 2: *at = std::move(other); break;
            default: change_number(*at, random);
        }
    }

    static void change_number(Field& field, Random& random) {
        const std::int64_t number = awkward_number(random);
        const std::uint32_t real =
            std::bit_cast<std::uint32_t>(static_cast<float>(number) / static_cast<float>(random() % 4));
        field.number = field.wire == Wire::fixed32 ? real : static_cast<std::uint64_t>(number);
        // A tensor's raw data: an int64, or else a float.
        const std::size_t width = field.bytes.size() % 8 == 0 && random() % 4 != 0 ? 8 : 4;
        if (!field.fields.empty() || field.bytes.empty() || field.bytes.size() % width != 0) return;
        const auto bytes = std::bit_cast<std::array<char, 8>>(width == 8 ? number : std::int64_t{real});
        field.bytes.replace(random() % (field.bytes.size() / width) * width, width, bytes.data(), width);
    }
};

}  // namespace shapeproof::fuzzing
