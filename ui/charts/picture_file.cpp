#include "ui/charts/picture_file.h"

#include "app/files.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace ui {
namespace {

constexpr int kMargin = 16;
constexpr int kCaptionFlags = Qt::TextWordWrap;

/// Below the caption.
QRect chartPlace(const Picture& picture)
{
    const QRect room(0, 0, picture.chart->width(), QWIDGETSIZE_MAX);
    const int caption = QFontMetrics(paintFont(1, true)).boundingRect(room, kCaptionFlags, picture.caption).height();
    return {QPoint(kMargin, kMargin + caption + em(0.6)), picture.chart->size()};
}

QSize pageSize(const Picture& picture)
{
    const QRect chart = chartPlace(picture);
    return {chart.width() + 2 * kMargin, chart.bottom() + (picture.key.isEmpty() ? 0 : em(1.8)) + kMargin};
}

void draw(QPaintDevice& device, const Picture& picture)
{
    const QRect place = chartPlace(picture);
    QPainter painter(&device);
    painter.fillRect(QRect({}, pageSize(picture)), tokens().card);
    painter.setFont(paintFont(1, true));
    painter.setPen(tokens().text);
    painter.drawText(QRect(kMargin, kMargin, place.width(), place.top()), kCaptionFlags, picture.caption);
    drawKey(painter, picture.key, QPoint(kMargin, place.bottom() + em(1.2)));
    // A picture has no use for buttons.
    QRegion region(picture.chart->rect());
    for (const QAbstractButton* button : picture.chart->findChildren<QAbstractButton*>()) {
        if (button->isVisible()) {
            region -= QRect(button->mapTo(picture.chart, QPoint()), button->size());
        }
    }
    picture.chart->render(&painter, place.topLeft(), region, QWidget::DrawChildren);
}

} // namespace

std::function<void()> drawForFile(const QString& path, const Picture& picture)
{
    const QSize size = pageSize(picture);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Headroom");
        pdf.setTitle(picture.caption);
        pdf.setResolution(72);
        pdf.setPageLayout({QPageSize(size, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        draw(pdf, picture);
        return [path, text = bytes.data().toStdString()] { app::writeText(path, text); };
    }
    QImage image(size * 2, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(2);
    draw(image, picture);
    return [path, image] {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        image.save(&bytes, "PNG");
        app::writeText(path, bytes.data().toStdString());
    };
}

} // namespace ui
