#include "app/exchange/decoding.h"

#include "sim/error.h"

#include <QStringDecoder>
#include <QTextCodec>
#include <uchardet.h>

#include <algorithm>

namespace app {
namespace {

std::string detected(const QByteArray& bytes)
{
    constexpr qsizetype kSampleBytes = 256 << 10;
    const auto* unusual = std::ranges::find_if(bytes, [](unsigned char each) { return each > 0x7F; });
    const QByteArray sample = bytes.mid(std::max<qsizetype>(0, unusual - bytes.begin() - 1024), kSampleBytes);
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, sample.constData(), sample.size());
    uchardet_data_end(detector);
    std::string name = uchardet_get_charset(detector);
    uchardet_delete(detector);
    return name;
}

/// Whether it is UTF-8 up to its last character, with some that are not ASCII to show that.
bool startsAsUtf8(const QByteArray& bytes)
{
    QStringDecoder decoder(QStringDecoder::Utf8);
    const QString text = decoder.decode(bytes);
    return !decoder.hasError() && std::ranges::any_of(text, [](QChar each) { return each.unicode() > 0x7F; });
}

/// Not every codec says that it is waiting for more bytes, but one that is will misread a line's end.
bool awaitsMore(const QTextCodec& codec, QTextCodec::ConverterState& state)
{
    const QChar lineEnd('\n');
    QTextCodec::ConverterState unmarked(QTextCodec::IgnoreHeader);
    const QByteArray bytes = codec.fromUnicode(&lineEnd, 1, &unmarked);
    return codec.toUnicode(bytes.constData(), static_cast<int>(bytes.size()), &state) != lineEnd;
}

/// Null for an unknown encoding. QStringDecoder would know no code page where Qt has no ICU, as on Windows.
const QTextCodec* codecFor(const QByteArray& bytes, const std::string& encoding, Notes& notes)
{
    if (const QTextCodec* marked = QTextCodec::codecForUtfText(bytes, nullptr)) {
        return marked;
    }
    if (!encoding.empty()) {
        return QTextCodec::codecForName(encoding.c_str());
    }
    if (bytes.isValidUtf8() || bytes.contains('\0') || startsAsUtf8(bytes)) {
        return QTextCodec::codecForName("UTF-8");
    }
    const std::string name = detected(bytes);
    notes.insert("The file is not UTF-8, and was read as " + name + ". Check its accented letters.");
    return QTextCodec::codecForName(name.c_str());
}

} // namespace

std::string decodeText(const QByteArray& bytes, const std::string& encoding, Notes& notes)
{
    const QTextCodec* codec = codecFor(bytes, encoding, notes);
    if (codec == nullptr) {
        throw sim::InputError("its encoding is not known; name one such as windows-1252, or save the file as UTF-8");
    }
    QTextCodec::ConverterState state;
    QString text = codec->toUnicode(bytes.constData(), static_cast<int>(bytes.size()), &state);
    if (text.contains(QChar::Null)) {
        throw sim::InputError("this is not a text file, or it is UTF-16 without a byte-order mark");
    }
    if (state.invalidChars > 0) {
        const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
        throw sim::InputError("line " + std::to_string(line) + " is not " + codec->name().toStdString() +
                              " text; name the file's encoding, or save it as UTF-8");
    }
    text.replace("\r\n", "\n").replace('\r', '\n');
    if (awaitsMore(*codec, state) || (!text.isEmpty() && text.back().isHighSurrogate())) {
        throw sim::InputError("it is cut off in line " + std::to_string(text.count('\n') + 1) +
                              ", inside a character; get the whole file, or name its encoding");
    }
    return text.toStdString();
}

} // namespace app
