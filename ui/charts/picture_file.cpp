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

void draw(QPaintDevice& device, QWidget& widget, QSize size)
{
    QPainter painter(&device);
    painter.fillRect(QRect({}, size), tokens().card);
    // A picture has no use for buttons.
    QRegion region(widget.rect());
    for (const QAbstractButton* button : widget.findChildren<QAbstractButton*>()) {
        if (button->isVisible()) {
            region -= QRect(button->mapTo(&widget, QPoint()), button->size());
        }
    }
    widget.render(&painter, {kMargin, kMargin}, region, QWidget::DrawChildren);
}

} // namespace

void savePicture(const QString& path, QWidget& widget)
{
    const QSize size = widget.size().grownBy({kMargin, kMargin, kMargin, kMargin});
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Headroom");
        pdf.setResolution(72);
        pdf.setPageLayout({QPageSize(size, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        draw(pdf, widget, size);
    } else {
        QImage image(size * 2, QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(2);
        draw(image, widget, size);
        image.save(&bytes, "PNG");
    }
    app::writeText(path, bytes.data().toStdString());
}

} // namespace ui
